import { bullets, cell } from "@/server/export/markdown";
import {
  analysisFacts,
  conditionFacts,
  type Described,
  designFacts,
  measureFacts,
  sampleFacts,
} from "./design-facts";

/** What a draft document is made from. `hash` is the one that launch records, or did. */
export interface Drafted extends Described {
  hash: string;
  launched: boolean;
}

export function provenance({ hash, launched }: Drafted): string {
  const when = launched
    ? "That design had already been launched when this was made."
    : "Launch records the same hash, unless the design, a facilitator or a model is changed first. Its places and completion codes are part of it.";
  return `This is a draft, which Milliner made from the design with the hash \`${hash}\`. ${when} Complete each part in square brackets.`;
}

export function preregistration(study: Drafted): string {
  const { design, analysisPlan: plan } = study;
  const hypotheses = plan.contrasts.map(
    ({ condition, against }) =>
      `“${plan.primary?.title}” differs between “${condition}” and “${against}”. [Say which you expect to be higher, and why.]`,
  );
  return `# Preregistration: ${cell(design.title)}

${provenance(study)}

## Hypotheses

${bullets(hypotheses) || "[The design compares no conditions. State the question that it answers.]"}

## Design and procedure

${designFacts(study)}

## Conditions

${conditionFacts(study)}

## Sample size

${sampleFacts(study)}

[Add a last date, and say why that is the smallest effect of interest.]

## Measures

${measureFacts(study)}

## Analysis

${analysisFacts(study)}

An exclusion that is made after launch is recorded with its reason, and the figures are reported with and without it.
`;
}
