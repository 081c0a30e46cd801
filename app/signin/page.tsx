import type { ReactNode } from "react";
import { SignInForm } from "@/components/account/sign-in-form";
import { Sheet } from "@/components/ui/sheet";
import { classCodePath } from "@/core/study/class-code";

export const metadata = { title: "Sign in" };

export default function SignIn(): ReactNode {
  return (
    <Sheet
      title="Sign in"
      footer={
        <a className="btn min-h-11" href={classCodePath}>
          Here for a class? Type its code
        </a>
      }
    >
      <SignInForm />
      <p className="hint">
        Accounts are by invitation. The first one is made with the link that Milliner prints when it
        starts. If you have lost your password, an admin can reset it.
      </p>
    </Sheet>
  );
}
