// The direction of imports. `docs/architecture.md` says what each folder holds.

/**
 * Each folder may import those before it in its list, and none after it.
 * @param {string} parent @param {string[]} folders
 */
function layers(parent, folders) {
  return folders.map((folder, index) => ({
    name: `${parent}/${folder} imports only the layers before it`,
    from: { path: `^${parent}/${folder}/` },
    // Files that lie directly in the parent folder come last of all.
    to: { path: `^${parent}/`, pathNot: `^${parent}/(${folders.slice(0, index + 1).join("|")})/` },
  }));
}

const rules = [
  { name: "no cycle between files", from: {}, to: { circular: true } },
  { name: "no cycle between folders", scope: "folder", from: {}, to: { circular: true } },
  { name: "every import is found", from: {}, to: { couldNotResolve: true, path: "^(@/|\\.)" } },
  {
    name: "core stands alone",
    from: { path: "^core/" },
    to: { pathNot: "^core/|node_modules/zod/" },
  },
  {
    name: "components import only core",
    from: { path: "^components/" },
    to: { path: "^(app|server)/" },
  },
  {
    name: "pages reach the server only through the bridge",
    from: { path: "^app/" },
    to: { path: "^server/", pathNot: "^server/bridge\\.ts$" },
  },
  {
    name: "the bridge opens on actions alone",
    from: { path: "^server/bridge\\.ts$" },
    to: { pathNot: "^server/actions/" },
  },
  {
    name: "commands and HTTP call actions and nothing else",
    from: { path: "^server/transport/(cli|http)/" },
    to: { path: "^server/", pathNot: "^server/(platform|actions|transport)/" },
  },
  {
    name: "the server imports no screen",
    from: { path: "^server/" },
    to: { path: "^(app|components)/" },
  },
  ...layers("core", ["basics", "room", "study", "contract"]),
  ...layers("server", [
    "platform",
    "files",
    "accounts",
    "models",
    "rooms",
    "moderation",
    "facilitation",
    "discussions",
    "studies",
    "privacy",
    "analysis",
    "export",
    "report",
    "last-round",
    "simulation",
    "actions",
    "transport",
  ]),
  ...layers("server/facilitation", ["toolkit", "triggers", "gate", "kinds"]),
  ...["pay", "design", "lifecycle", "class", "enrolment", "screens", "running"].map(
    (folder, index, folders) => ({
      name: `server/studies/${folder} is imported only by the layers after it`,
      // Files that lie directly in server/studies come first of all.
      from: {
        path: "^server/studies/",
        pathNot: `^server/studies/(${folders.slice(index).join("|")})/`,
      },
      to: { path: `^server/studies/${folder}/` },
    }),
  ),
];

export default {
  forbidden: rules.map((rule) => ({ severity: "error", ...rule })),
  options: {
    // Imports of types count too.
    tsPreCompilationDeps: true,
    exclude: { path: "/generated/" },
    doNotFollow: { path: "node_modules" },
    tsConfig: { fileName: "tsconfig.json" },
  },
};
