import { postgresPrograms, startPostgres } from "./postgres";

export default async function setUp() {
  // It is called once for each project.
  if (!postgresPrograms || process.env.DAOGOU_TEST_DATABASE_URL) return undefined;
  const server = await startPostgres("-c fsync=off -c max_connections=300 -c max_locks_per_transaction=256");
  process.env.DAOGOU_TEST_DATABASE_URL = server.url;
  return server.remove;
}
