import { createContext, useContext } from "react";
import type { UploadPicture } from "@/components/ui/markdown-field";
import type { Outcome } from "@/core/basics/outcome";
import type { FormSchema } from "@/core/contract/form";
import type { Bag } from "@/core/contract/form-fields";
import type { QuoteChoice } from "@/core/contract/preview";
import type { Design } from "@/core/study/design";

/** A changed design, and the field to go to in it. */
export interface Change {
  design: Design;
  focus?: string;
  /** Says what was taken away, beside a way to undo it. */
  notice?: string;
}

export interface Editor {
  form: FormSchema;
  /** As it is typed, so any text or number in it may be missing. */
  design: Design;
  locked: boolean;
  /** The step that is open, or something inside it. */
  chosen: string;
  choose(path: string): void;
  /** Opens a field's step, and puts the cursor in the field. */
  reveal(path: string): void;
  set(path: string, value: unknown, notice?: string): void;
  change(make: (design: Design) => Change): void;
  /** Puts an item where another is. It is the same function on every draw, as `choose` is. */
  move(from: string, to: string): void;
  showSeat(seat: number): void;
  upload: UploadPicture;
  listQuotes(input: { design: unknown; field: string }): Promise<Outcome<QuoteChoice[]>>;
}

export const EditorContext = createContext<Editor | undefined>(undefined);

export const useEditor = (): Editor => useContext(EditorContext) as Editor;

/** What the control of one field is given. */
export interface FieldProps<T = unknown> {
  schema: FormSchema;
  path: string;
  value: T | undefined;
  /** The mapping that the field is in. */
  owner: Bag;
}
