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

const students = Array.from({ length: 40 }, () => connect(origin));
const everyone = (action) => Promise.all(students.map(action));

await everyone((student) => ask(student, ""));
await everyone((student) => Promise.all(files.map((file) => ask(student, file))));
for (let move = 0; move < 40; move++)
  await everyone((student) => ask(student, "walkout/check", '{"grid": ["01"]}'));
await everyone((student) => student.close());
