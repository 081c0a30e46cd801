"use client";

import { IntlProvider } from "next-intl";
import { type ReactNode, useEffect, useMemo } from "react";

export interface WordingProps {
  locale: string;
  /** The messages, as JSON. */
  json: string;
  /** The rest of the page is in another language, as in the console. */
  embedded?: boolean;
  children: ReactNode;
}

export function Wording({ locale, json, embedded, children }: WordingProps): ReactNode {
  const messages = useMemo(() => JSON.parse(json), [json]);
  useEffect(() => {
    if (!embedded) document.documentElement.lang = locale;
  }, [locale, embedded]);
  return (
    <IntlProvider locale={locale} messages={messages} timeZone="UTC">
      {children}
    </IntlProvider>
  );
}
