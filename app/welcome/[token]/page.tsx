import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { WelcomeForm } from "@/components/account/welcome-form";
import { Sheet } from "@/components/ui/sheet";
import { services } from "@/server/bridge";
import { acceptInvitation } from "./actions";

export const metadata = { title: "Welcome" };

export default async function Welcome({
  params,
}: {
  params: Promise<{ token: string }>;
}): Promise<ReactNode> {
  const { token } = await params;
  const { first, email } = (await services().accounts.invitation(token)) ?? notFound();
  const title = email
    ? "Choose a new password"
    : first
      ? "Create the first account"
      : "Create your account";
  return (
    <Sheet title={title}>
      {first && <p className="hint">It is this server’s admin, and can invite others.</p>}
      {email && <p className="hint">For {email}.</p>}
      <WelcomeForm reset={Boolean(email)} accept={acceptInvitation.bind(null, token)} />
    </Sheet>
  );
}
