import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { Field } from "@/components/ui/field";
import { ActionButton, Form } from "@/components/ui/form";
import { Disclosure, Empty, Section } from "@/components/ui/page";

interface Program {
  name: string;
  /** Only an admin is given it. */
  url?: string;
}

function UrlField({ url }: Pick<Program, "url">): ReactNode {
  return (
    <Field label="URL" hint="Only admins see it. Discussions are sent there, so prefer https.">
      <input name="url" type="url" required defaultValue={url} className="input" />
    </Field>
  );
}

function Row({ name, url }: Program): ReactNode {
  return (
    <li className="space-y-2 py-3 first:pt-0">
      <h3 className="words font-medium">{name}</h3>
      <div className="flex flex-wrap gap-2">
        <ActionButton action={bindAction("testProgram", { name })}>Send a test</ActionButton>
        {url && (
          <>
            <ActionButton
              confirm="Make a new secret? The program will refuse requests until it is given the new one."
              action={bindAction("renewProgramSecret", { name })}
            >
              Make a new secret
            </ActionButton>
            <ActionButton
              className="btn btn-danger"
              confirm="Remove this program? Facilitators that use it will fall silent."
              action={bindAction("removeProgram", { name })}
            >
              Remove
            </ActionButton>
          </>
        )}
      </div>
      {url && (
        <Disclosure title="Change the URL">
          <Form secondary action={bindAction("moveProgram", { name })} submit="Change">
            <UrlField url={url} />
          </Form>
        </Disclosure>
      )}
    </li>
  );
}

export function Programs({ programs, admin }: { programs: Program[]; admin: boolean }): ReactNode {
  return (
    <Section
      title="Programs"
      hint="A researcher's own program can facilitate in place of a model. Under Facilitators, open Your own and choose it."
    >
      {programs.length === 0 && !admin && <Empty>None yet. Ask an admin to add one.</Empty>}
      <ul className="divide-y empty:hidden">
        {programs.map((program) => (
          <Row key={program.name} {...program} />
        ))}
      </ul>
      {admin && (
        <Disclosure title="Add a program">
          <Form secondary clears action={bindAction("addProgram")} submit="Add">
            <div className="grid gap-3 sm:grid-cols-2">
              <Field
                label="Name of the program"
                hint="Researchers choose it by this, and datasets show it."
              >
                <input name="name" required maxLength={60} className="input" />
              </Field>
              <UrlField />
            </div>
          </Form>
        </Disclosure>
      )}
    </Section>
  );
}
