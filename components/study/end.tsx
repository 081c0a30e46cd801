import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { ActionButton } from "@/components/ui/form";
import { Prose } from "@/components/ui/prose";
import { inMajorUnits } from "@/core/basics/numbers";
import type { EndScreen } from "@/core/contract/screens";
import type { StepActions } from "./actions";

interface Props {
  screen: EndScreen;
  /** Absent in a researcher's preview. */
  actions: Partial<Pick<StepActions, "comeBack" | "withdraw">>;
}

export function End({ screen, actions: { comeBack, withdraw } }: Props): ReactNode {
  const { ending, code, returnUrl, debrief, returnSubmission, mayComeBack, awaitsPay } = screen;
  const { bonusCents = 0 } = screen;
  const t = useTranslations("study.end");
  const offline = useTranslations("study")("unreachable");
  return (
    <>
      <p>
        {t(
          awaitsPay
            ? "withdrawnUnpaid"
            : screen.afterClass && ending === "completed"
              ? "classOver"
              : ending,
        )}
      </p>
      {screen.grantsCredit && <Alert tone="warn">{t("creditByButton")}</Alert>}
      {bonusCents > 0 && (
        <p>
          {t(screen.paidByHand ? "bonusByHand" : "bonus", {
            amount: screen.currency
              ? `${inMajorUnits(bonusCents)} ${screen.currency}`
              : t("inCurrency", { amount: inMajorUnits(bonusCents) }),
          })}
        </p>
      )}
      {mayComeBack && comeBack && (
        <div className="flex flex-wrap gap-2">
          <ActionButton className="btn btn-primary min-h-11" offline={offline} action={comeBack}>
            {t("comeBack")}
          </ActionButton>
        </div>
      )}
      {returnSubmission && (
        <Alert>{t(mayComeBack ? "orReturnSubmission" : "returnSubmission")}</Alert>
      )}
      {code && (
        <p className="rounded-lg bg-tint p-4">
          <span className="block text-sm">{t("code")}</span>
          <strong translate="no" className="words select-all font-mono text-2xl">
            {code}
          </strong>
        </p>
      )}
      {screen.debriefLater && <p className="hint">{t("debriefLater")}</p>}
      {debrief && (
        <>
          <h2 className="font-semibold">{t("debrief")}</h2>
          <Prose text={debrief} />
        </>
      )}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {returnUrl && (
          <a className="btn btn-primary min-h-11" href={returnUrl}>
            {t(screen.grantsCredit ? "getCredit" : "return")}
          </a>
        )}
        {screen.reportPath && (
          <a className="btn min-h-11" href={screen.reportPath} target="_blank" rel="noreferrer">
            {t("report")}
          </a>
        )}
        {awaitsPay && withdraw && (
          <ActionButton
            className="btn btn-danger min-h-11"
            offline={offline}
            confirm={t("giveUpConfirm")}
            action={() => withdraw({ giveUpPay: true })}
          >
            {t("giveUpPay")}
          </ActionButton>
        )}
      </div>
    </>
  );
}
