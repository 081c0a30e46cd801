import type { ITheme } from "survey-core";
import "survey-core/survey-core.fontless.min.css";

const tokens = {
  "color-project-brand-600": "var(--color-accent)",
  "color-fg-brand-on-primary": "var(--color-on-accent)",
  "color-fg-basic-primary": "var(--color-ink)",
  "color-fg-basic-secondary": "var(--color-soft)",
  "color-fg-alert-primary": "var(--color-bad)",
  "color-bg-alert-secondary": "var(--color-bad-tint)",
  "color-bg-basic-primary": "var(--color-surface)",
  "color-bg-basic-primary-dim": "var(--color-sunken)",
  "color-bg-basic-secondary": "var(--color-page)",
  "color-bg-basic-secondary-dim": "var(--color-sunken)",
  "color-border-basic-secondary": "var(--color-edge)",
  "color-utility-body": "transparent",
  "color-utility-sheet": "var(--color-surface)",
  "color-utility-shadow-surface-default": "transparent",
  "color-utility-surface-survey": "transparent",
  "color-component-panel-simple-default-bg": "transparent",
  "color-component-panel-simple-default-border": "transparent",
  "typography-font-family-text": "var(--font-sans)",
  "layout-component-page-content-area-padding-horizontal": "0px",
  "layout-component-panel-simple-content-area-padding-horizontal": "0px",
  "layout-component-panel-simple-content-area-padding-top": "0px",
  "layout-component-panel-simple-content-area-padding-bottom": "0px",
  "layout-component-survey-box-gap-vertical": "0px",
  "layout-component-survey-box-padding-bottom": "8px",
  "is-panelless": "true",
};

/** Draws surveys in the product's own colours, so that they follow light and dark with the rest. */
export const surveyTheme: ITheme = {
  isPanelless: true,
  cssVariables: Object.fromEntries(
    Object.entries(tokens).map(([name, value]) => [`--sjs2-${name}`, value]),
  ),
};
