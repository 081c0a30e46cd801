import type { ReactNode } from "react";
import { SignInForm } from "@/components/account/sign-in-form";
import { Sheet } from "@/components/ui/sheet";

export const metadata = { title: "Sign in" };

export default function SignIn(): ReactNode {
  return (
    <Sheet title="Sign in">
      <SignInForm />
      <p className="hint">
        Accounts are by invitation. The first one is made with the link that Milliner prints when it
        starts. If you have lost your password, an admin can reset it.
      </p>
    </Sheet>
  );
}
