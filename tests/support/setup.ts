import prepareImage from "./image";
import { postgresBin, startPostgres } from "./postgres";

export default async function setup(project) {
  await prepareImage();
  if (!postgresBin) {
    console.warn("Postgres is not installed, so only the embedded database is tested.");
    return;
  }
  const postgres = await startPostgres();
  project.provide("postgres", postgres.url);
  return postgres.remove;
}
