"use client";

import type { ReactNode } from "react";
import type { Chart } from "@/core/contract/charts";
import { BarChart } from "./bar-chart";
import { IntervalChart } from "./interval-chart";
import { TextList } from "./text-list";

export function ChartGrid({ charts }: { charts: Chart[] }): ReactNode {
  return (
    <div className="grid gap-x-10 gap-y-5 lg:grid-cols-2">
      {[...charts.entries()].map(([place, chart]) => (
        <div key={place} className="min-w-0 space-y-1">
          <h3 className="words font-medium text-sm">{chart.title}</h3>
          {chart.about && <p className="text-soft text-xs">{chart.about}</p>}
          {chart.kind === "intervals" ? (
            <IntervalChart chart={chart} />
          ) : chart.kind === "texts" ? (
            <TextList chart={chart} />
          ) : (
            <BarChart chart={chart} />
          )}
        </div>
      ))}
    </div>
  );
}
