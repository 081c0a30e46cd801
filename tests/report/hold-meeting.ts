// Fills the data folder that it is given. It is a program, since Playwright cannot load the server's source.
import { withServices } from "../../bench/site";
import { prolificId } from "../support/study";
import { openTown } from "./town";

/** Four groups have met, and the first person has finished. */
async function holdMeeting(services, id) {
  const town = await openTown({ services, owner: { id } });
  const first = await town.meet();
  await first.say(0, "Children on our street play between parked cars. It is not safe.");
  const post = await first.say(2, "We need more parking, or the shops on the square will close");
  const [park, lot] = [await first.raise(0, "A park"), await first.raise(2, "more parking", post)];
  await first.back(0, park, "It is the only open ground left in the centre");
  await first.back(1, park, "Trees would cool the square in summer");
  await first.back(2, lot);
  await first.object(2, park, "Nobody has said who pays for the upkeep");
  await first.object(0, lot, "It would bring more traffic past the school");
  await first.decide(park);
  await first.end();
  await first.vote("A park");
  await town.settle(
    "Public park",
    "My children never go outside",
    "There is enough parking already",
  );
  await town.settle("Covered market", "Traders need parking close by");
  const stuck = await town.meet();
  await stuck.back(0, await stuck.raise(0, "Flats for older people"));
  await stuck.end();
  const { run, study } = town;
  const key = await run.conductor.enrolment.requestAccess(run.study, prolificId(1));
  await run.monitor.answerAccessRequest(study, (await run.monitor.requests(study))[0].key, true);
  await run.pass(7_200);
  return { study, key, room: first.id };
}

console.log(JSON.stringify(await withServices({ MILLINER_DATA: process.argv[2] }, holdMeeting)));
process.exit(0);
