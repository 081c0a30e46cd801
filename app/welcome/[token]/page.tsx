import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { load } from "@/app/perform";
import { WelcomeForm } from "@/components/account/welcome-form";
import { Sheet } from "@/components/ui/sheet";

export const metadata = { title: "Welcome" };

export default async function Welcome({
  params,
}: {
  params: Promise<{ token: string }>;
}): Promise<ReactNode> {
  const { token } = await params;
  const { first, email } = await load("readInvitation", { token });
  const title = email
    ? "Choose a new password"
    : first
      ? "Create the first account"
      : "Create your account";
  return (
    <Sheet title={title}>
      {first && <p className="hint">It is this server’s admin, and can invite others.</p>}
      {email && <p className="hint">For {email}.</p>}
      <WelcomeForm reset={Boolean(email)} accept={bindAction("acceptInvitation", { token })} />
    </Sheet>
  );
}
