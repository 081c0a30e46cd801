import { z } from "zod";
import { fail, succeed } from "@/core/basics/outcome";
import { tasksIn } from "@/core/study/cells";
import { languageOf } from "@/server/platform/language";
import { newToken } from "@/server/platform/tokens";
import { publicOrigin } from "@/server/platform/urls";
import { generalModelOf } from "@/server/studies/design/general-model";
import { sharedReportPath, tellFinished } from "@/server/studies/screens/shared-report";
import { action } from "./action";
import { flag, ofStudy, text, urlPart } from "./inputs";
import { anyone, onStudy, operator } from "./permissions";

const copy = (shared: boolean): string => (shared ? "the participants' report" : "the report");

export const readReport = action({
  input: ofStudy,
  permission: onStudy("view"),
  async run({ reports, db, endpoints, config }, _, { study, can, origin }) {
    const page = await reports.page(study.id, { byEditor: can("edit") });
    if (!page.ok) return page;
    const { html, ...forEditors } = page.value;
    const path = await sharedReportPath(db, study.id);
    const active = await db.participant.count({ where: { studyId: study.id, status: "active" } });
    const { design } = study;
    const tasks = design.conditions.map((condition) => tasksIn(design, condition));
    return succeed({
      html,
      tools: can("edit") && {
        ...forEditors,
        model: (await generalModelOf(endpoints, study))?.name,
        link: path && publicOrigin(config, origin).origin + path,
        risks: {
          unfinished: !study.endedAt && (study.status === "open" || active > 0),
          ownTopics:
            new Set(
              tasks.map((own) =>
                JSON.stringify(own.map(({ question, options }) => [question, options])),
              ),
            ).size > 1,
          briefs: tasks.flat().some(({ briefs }) => briefs.length > 0),
        },
      },
    });
  },
  audit: "only-reads",
});

/** The value is one HTML file. With `shared`, it is the form that participants may see. */
export const downloadReport = action({
  input: ofStudy.extend({ shared: flag }),
  permission: onStudy("view"),
  async run({ reports }, { study, shared }, { can, token }) {
    // A script may publish what it downloads, so its copy is always masked.
    const byEditor = can("edit") && token === undefined;
    const file = await reports.file(study, shared ? "shared" : "host", { byEditor });
    return file.ok ? succeed(file.value.html) : file;
  },
  audit: { givesOut: ({ shared }) => `Downloaded ${copy(shared)}` },
});

/** For the command line, where the id can also be a single discussion's. */
export const exportReport = action({
  input: z.object({ dataset: z.string(), shared: flag }),
  permission: operator,
  async run({ reports, withdrawals }, { dataset, shared }) {
    // A command may run while no server does, which would otherwise finish these.
    await withdrawals.finish();
    return reports.file(dataset, shared ? "shared" : "host");
  },
  audit: ({ dataset, shared }, { studyId }) => ({
    studyId,
    roomId: dataset === studyId ? undefined : dataset,
    what: `Exported ${copy(shared)}`,
  }),
});

/** Without `sameAs`, the wording becomes an option of its own. */
export const regroupOption = action({
  input: ofStudy.extend({ wording: text(200), sameAs: text(200).optional() }),
  permission: onStudy("edit"),
  run: ({ reports }, { study, wording, sameAs }) => reports.correct(study, wording, sameAs),
  audit: ({ sameAs }) => `${sameAs ? "Joined two options" : "Set an option apart"} in the report`,
});

export const resetGrouping = action({
  input: ofStudy,
  permission: onStudy("edit"),
  run: ({ reports }, { study }) => reports.forgetCorrections(study).then(() => succeed()),
  audit: () => "Undid the corrections to the report's grouping",
});

/** Sharing twice keeps the link. Sharing again after stopping makes a new one. */
export const shareReport = action({
  input: ofStudy.extend({ shared: z.boolean() }),
  permission: onStudy("edit"),
  async run({ db, peers, conductor }, { study: studyId, shared }, { study }) {
    await (shared
      ? db.reportShare.createMany({ data: { studyId, token: newToken() }, skipDuplicates: true })
      : db.reportShare.deleteMany({ where: { studyId } }));
    if (shared) await conductor.hosting.gatherAtEnd(study);
    await tellFinished(db, peers, studyId);
    return succeed();
  },
  audit: ({ shared }) =>
    shared ? "Shared the report with the participants" : "Stopped sharing the report",
});

export const readSharedReport = action({
  input: z.object({ token: urlPart }),
  permission: anyone,
  async run({ db, sharedReports, studies }, { token }) {
    const share = await db.reportShare.findUnique({ where: { token } });
    if (!share) return fail("This report is no longer shared, or the link is wrong.", "not-found");
    const made = await sharedReports.of(share.studyId);
    if (made.ok) return made;
    // The cause is for researchers, who see it on the study's Report tab.
    const language = (await studies.find(share.studyId))?.design.language ?? "en";
    return fail(languageOf(language).catalogue.report.unavailable, "not-ready");
  },
  audit: "only-reads",
});
