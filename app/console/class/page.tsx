import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { load } from "@/app/perform";
import { NewClass } from "@/components/class/new-class";
import { PageTitle } from "@/components/ui/page";

export const metadata = { title: "Run a class" };

export default async function StartClass(): Promise<ReactNode> {
  const { model, languages } = await load("readClassForm", {});
  return (
    <div className="mx-auto max-w-2xl space-y-5">
      <PageTitle
        title="Run a class"
        hint="For a class, a workshop or a town meeting. People scan a code, and you put them all in small groups with one click."
      />
      <div className="card">
        <NewClass
          model={model}
          languages={languages}
          create={bindAction("createClass")}
          upload={bindAction("uploadPicture")}
        />
      </div>
    </div>
  );
}
