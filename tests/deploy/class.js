// Forty students at once, each on one HTTP/2 connection as in a browser. Prints each reply's status.
//   node class.js URL FILE...
import { connect } from "node:http2";

const [page, ...files] = process.argv.slice(2);
const { origin, pathname } = new URL(page);

function ask(connection, target, body) {
  const stream = connection.request({
    ":path": pathname + target,
    ":method": body ? "POST" : "GET",
  });
  stream.on("response", (headers) => console.log(headers[":status"]));
  return new Promise((resolve, reject) =>
    stream.on("error", reject).on("close", resolve).resume().end(body),
  );
}

async function student() {
  const connection = connect(origin);
  await ask(connection, "");
  await Promise.all(files.map((file) => ask(connection, file)));
  for (let move = 0; move < 40; move++) await ask(connection, "walkout/check", '{"grid": "01"}');
  connection.close();
}

await Promise.all(Array.from({ length: 40 }, student));
