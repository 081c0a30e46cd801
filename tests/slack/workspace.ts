import { onTestFinished } from "vitest";
import { runnerOf } from "@/server/actions/runner";
import { Scheduler } from "@/server/facilitation/scheduler";
import { keepSlackConnected } from "@/server/transport/slack";
import { freshServices } from "../support/databases";
import { startSlack } from "../support/slack-server";

/** Connects a node to Slack, at forty times the real pace. The result disconnects it. */
export function connect(services) {
  const stop = keepSlackConnected(services, 30);
  onTestFinished(stop);
  return stop;
}

export function facilitate(services) {
  const scheduler = new Scheduler(runnerOf(services));
  onTestFinished(() => scheduler.stop());
}

export async function workspace(more = {}) {
  const slack = await startSlack({ gapMs: 25 });
  onTestFinished(slack.close);
  const { settings, services, act } = await freshServices({ ...slack.settings, ...more });
  const disconnect = connect(services);
  await slack.until(() => slack.sockets.size > 0);
  const roomId = async () => (await services.db.slackRoom.findFirstOrThrow()).roomId;
  const room = async () => (await services.rooms.refresh(await roomId())).state;
  return {
    slack,
    settings,
    services,
    roomId,
    room,
    host: act,
    disconnect,
    people: ["Ana Okafor", "Benedikt", "Chiyo"].map((name) => slack.person(name)),
    shows: (words) => slack.until(() => slack.transcript().includes(words)),
    said: async () =>
      (await room()).posts
        .filter(({ kind, text, withheld }) => kind === "person" && text && !withheld)
        .map(({ text }) => text),
  };
}

export const marksOf = ({ messages }) =>
  messages.flatMap(({ blocks }) => blocks?.[0].block_id ?? []);

/** A turn in which a model says this. */
export const modelSays = (text, voice = {}) => ({
  type: "facilitate",
  post: {
    text,
    voice: { agent: "blue", engine: "model", ...voice },
    cause: { trigger: "post", move: "comment" },
  },
});
