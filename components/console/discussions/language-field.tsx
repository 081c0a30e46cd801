import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";

export interface LanguageChoice {
  code: string;
  name: string;
}

/** Chooses the language of the participants' screens. */
export function LanguageField({ languages }: { languages: LanguageChoice[] }): ReactNode {
  return (
    <Field label="Language">
      <select name="language" defaultValue="en" className="input">
        {languages.map(({ code, name }) => (
          <option key={code} value={code}>
            {name}
          </option>
        ))}
      </select>
    </Field>
  );
}
