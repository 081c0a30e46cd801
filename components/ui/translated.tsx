import type { ReactNode } from "react";
import { Wording, type WordingProps } from "./wording";

type Props = Omit<WordingProps, "json"> & { messages: Record<string, unknown> };

/** The messages cross to the browser as one string. As an object, React would walk each of them for every page. */
export function Translated({ messages, ...rest }: Props): ReactNode {
  return <Wording json={JSON.stringify(messages)} {...rest} />;
}
