// drizzle-kit takes tables from a module's exports.
module.exports = require("../db/postgres/schema").postgresTables();
