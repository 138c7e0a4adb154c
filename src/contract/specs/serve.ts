import * as z from "zod";
import { duration, fields, text } from "../values.ts";

const service = fields({
  run: text().describe("The shell command that starts it, and stays in the foreground. It listens on `$PORT`."),
  ready: text()
    .optional()
    .describe("A path such as `/health`, a URL, or a shell line that exits 0. The default is that the port accepts."),
  timeout: duration().optional().describe("How long it may take to get ready. The default is 1m."),
});

export const serveFields = {
  serve: z
    .union([text().transform((run): z.output<typeof service> => ({ run })), service])
    .optional()
    .describe("A service that is up at `$ANDON_URL` while this check runs."),
};
