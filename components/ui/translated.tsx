"use client";

import { IntlProvider } from "next-intl";
import { type ReactNode, useEffect } from "react";

interface Props {
  locale: string;
  messages: Record<string, unknown>;
  /** The rest of the page is in another language, as in the console. */
  embedded?: boolean;
  children: ReactNode;
}

export function Translated({ locale, messages, embedded, children }: Props): ReactNode {
  useEffect(() => {
    if (!embedded) document.documentElement.lang = locale;
  }, [locale, embedded]);
  return (
    <IntlProvider locale={locale} messages={messages} timeZone="UTC">
      {children}
    </IntlProvider>
  );
}
