// A player's phone between fights. It asks for the same page until that is another.

const MILLISECONDS = 3000;

async function look() {
  const page = await fetch("/").then(
    (reply) => reply.text(),
    () => null,
  );
  if (page && !page.includes("waiting.js")) location.reload();
  else setTimeout(look, MILLISECONDS);
}
look();
