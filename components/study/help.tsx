import { CircleHelp } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { CopyLink } from "@/components/ui/copy-link";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { ActionButton, Form } from "@/components/ui/form";
import { limits } from "@/core/basics/limits";
import { succeed } from "@/core/basics/outcome";
import type { StepActions } from "./actions";

export function Help({ link, actions }: { link: string; actions: StepActions }): ReactNode {
  const t = useTranslations("study.help");
  const common = useTranslations();
  const [open, setOpen] = useState(false);
  const offline = common("study.unreachable");
  return (
    <>
      <button type="button" className="btn btn-small" onClick={() => setOpen(true)}>
        <CircleHelp /> {t("open")}
      </button>
      {open && (
        <Dialog title={t("title")} closeLabel={common("room.close")} onClose={() => setOpen(false)}>
          <div className="space-y-5">
            <Form
              submit={t("send")}
              offline={offline}
              className="space-y-2"
              action={({ text = "" }) => actions.call({ text }).then(() => succeed(t("sent")))}
            >
              <Field label={t("message")}>
                <textarea name="text" maxLength={limits.reasonChars} className="input" />
              </Field>
            </Form>
            <div className="space-y-2 border-t pt-4">
              <h3 className="font-medium text-sm">{t("link")}</h3>
              <CopyLink label={t("link")} copy={t("copy")} url={link} />
              <p className="hint">{t("linkHint")}</p>
            </div>
            <div className="flex flex-wrap gap-2 border-t pt-4">
              <ActionButton
                className="btn btn-danger"
                offline={offline}
                confirm={t("withdrawConfirm")}
                action={actions.withdraw}
              >
                {t("withdraw")}
              </ActionButton>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}
