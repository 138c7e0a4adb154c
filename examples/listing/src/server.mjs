import http from "node:http";
import { listItems } from "./items.mjs";

http
  .createServer((request, response) => {
    if (request.url !== "/items") return response.writeHead(404).end();
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ items: listItems() }));
  })
  .listen(process.env.PORT, "127.0.0.1");
