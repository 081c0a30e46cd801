"use client";

import { type ReactNode, useState } from "react";
import { Table } from "@/components/ui/table";
import { consensusStates, type DiscussionRow } from "@/core/contract/charts";

const shownAtFirst = 200;

export function DiscussionTable({ discussions }: { discussions: DiscussionRow[] }): ReactNode {
  const [shown, setShown] = useState(shownAtFirst);
  const rows = discussions
    .slice(0, shown)
    .map(({ id, group, round, condition, posts, consensus, troubles }) => [
      <a key="link" className="link whitespace-nowrap" href={`/console/discussions/${id}`}>
        Group {group}, round {round}
      </a>,
      condition,
      posts,
      consensusStates[consensus],
      troubles.join(", ") || "None",
    ]);
  return (
    <>
      <Table
        label="Each discussion"
        head={["Discussion", "Condition", "Posts by people", "Consensus", "Disturbances"]}
        rows={rows}
      />
      {discussions.length > shown && (
        <button type="button" className="btn" onClick={() => setShown(Infinity)}>
          Show all {discussions.length}
        </button>
      )}
    </>
  );
}
