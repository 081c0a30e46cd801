import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Alert } from "@/components/ui/alert";
import { CopyLink } from "@/components/ui/copy-link";
import { Dialog } from "@/components/ui/dialog";
import { Check, Field } from "@/components/ui/field";
import { ActionButton, Form } from "@/components/ui/form";
import { Messages } from "@/components/ui/messages";
import { limits } from "@/core/basics/limits";
import type { HelpMessage } from "@/core/contract/screens";
import type { StepActions } from "./actions";

interface Props {
  link: string;
  messages: HelpMessage[];
  actions: StepActions;
  /** For a shared computer. */
  handOver?: ReactNode;
  withdrawn: boolean;
  onClose(): void;
}

/** Asked inside the dialog: the browser's own question would cover a ready check, and could not be closed for it. */
function Withdraw({
  withdraw,
  offline,
}: {
  withdraw: StepActions["withdraw"];
  offline: string;
}): ReactNode {
  const t = useTranslations("study.help");
  const [asking, setAsking] = useState(false);
  if (!asking)
    return (
      <button type="button" className="btn btn-danger" onClick={() => setAsking(true)}>
        {t("withdraw")}
      </button>
    );
  return (
    <Form
      secondary
      submit={t("withdrawNow")}
      offline={offline}
      className="space-y-2"
      action={({ giveUp }) => withdraw({ giveUpPay: Boolean(giveUp) })}
    >
      <Alert tone="warn">{t("withdrawConfirm")}</Alert>
      <Check name="giveUp" label={t("giveUpPay")} />
    </Form>
  );
}

export function HelpDialog({
  link,
  messages,
  actions,
  handOver,
  withdrawn,
  onClose,
}: Props): ReactNode {
  const t = useTranslations("study.help");
  const common = useTranslations();
  const offline = common("study.unreachable");
  const unread = messages.findLast(({ byResearcher, open }) => byResearcher && open)?.id;
  const markRead = useEffectEvent(() => actions.markRead().catch(() => undefined));
  useEffect(() => void (unread && markRead()), [unread]);
  return (
    <Dialog title={t("title")} closeLabel={common("room.close")} onClose={onClose}>
      <div className="space-y-5">
        <div className="space-y-2">
          <Messages
            messages={messages}
            nameOf={({ byResearcher }) => t(byResearcher ? "researcher" : "you")}
            textOf={({ text, postSeq }) => text || t(postSeq ? "youReported" : "youCalled")}
          />
          {messages.at(-1)?.byResearcher === false && (
            <p role="status" className="hint">
              {t("sent")}
            </p>
          )}
          <Form
            clears
            submit={t("send")}
            offline={offline}
            className="space-y-2"
            action={actions.call}
          >
            <Field label={t("message")} hint={t(withdrawn ? "afterWithdrawing" : "private")}>
              <textarea name="text" dir="auto" maxLength={limits.reasonChars} className="input" />
            </Field>
          </Form>
        </div>
        <div className="space-y-2 border-t pt-4">
          <h3 className="font-medium text-sm">{t("link")}</h3>
          <CopyLink label={t("link")} copy={t("copy")} url={link} />
          <p className="hint">{t("linkHint")}</p>
        </div>
        {handOver && <div className="border-t pt-4">{handOver}</div>}
        <div className="border-t pt-4 empty:hidden">
          {!withdrawn && <Withdraw withdraw={actions.withdraw} offline={offline} />}
          {withdrawn && messages.length > 0 && (
            <ActionButton
              className="btn btn-danger"
              offline={offline}
              action={() => actions.withdraw({ giveUpPay: false })}
            >
              {t("eraseMessages")}
            </ActionButton>
          )}
        </div>
      </div>
    </Dialog>
  );
}
