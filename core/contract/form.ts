/** The part of JSON Schema from which the console draws a form. */
export interface FormSchema {
  type?: string;
  title?: string;
  description?: string;
  widget?: string;
  default?: unknown;
  /** While it has its default, the field is left out of stored designs, their files and their hashes. */
  sparse?: boolean;
  enum?: (string | number)[];
  /** Words for the values of `enum`. */
  labels?: Record<string, string>;
  pattern?: string;
  format?: string;
  minItems?: number;
  maxItems?: number;
  minimum?: number;
  maximum?: number;
  required?: string[];
  properties?: Record<string, FormSchema>;
  items?: FormSchema;
  /** The forms that it can take: text first, and then a mapping. */
  anyOf?: FormSchema[];
  /** The field is shown only while a sibling has one of these values. */
  when?: Record<string, unknown[]>;
  /** For a condition's settings: by facilitator, the form of those that can be edited in the design. */
  editable?: Record<string, FormSchema>;
  /** The field is dropped when this sibling changes. */
  belongsTo?: string;
}
