import type { Design } from "@/core/study/design";

/** The values that a rehearsal sets for itself. */
type Replaced = Pick<Design["recruit"], "source" | "places"> & { opensAt?: string; seed: number };

/** A rehearsal's stored design keeps the values that it replaced. */
type Stored = Design & { replaced?: Replaced };

function withValues(design: Design, { source, places, opensAt, seed }: Replaced): Design {
  return {
    ...design,
    recruit: { ...design.recruit, source, places },
    lobby: { ...design.lobby, opensAt },
    assignment: { ...design.assignment, seed },
  };
}

/** Anyone can arrive at a rehearsal at once, whatever the design's recruitment. */
export function rehearsalDesign(design: Design, places: number, seed: number): Stored {
  const { recruit, lobby, assignment } = asDesigned(design);
  return {
    ...withValues(design, { source: "open", places, seed }),
    replaced: {
      source: recruit.source,
      places: recruit.places,
      opensAt: lobby.opensAt,
      seed: assignment.seed,
    },
  };
}

/** For a rehearsal, the design of the study that it rehearses. */
export function asDesigned({ replaced, ...design }: Stored): Design {
  return replaced ? withValues(design, replaced) : design;
}

export function asRun({ replaced: _, ...design }: Stored): Design {
  return design;
}
