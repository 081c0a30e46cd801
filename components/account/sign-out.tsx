"use client";

import { signOut } from "next-auth/react";
import type { ReactNode } from "react";

export function SignOut(): ReactNode {
  return (
    <button
      type="button"
      className="btn"
      onClick={() => signOut({ redirect: false }).then(() => location.assign("/signin"))}
    >
      Sign out
    </button>
  );
}
