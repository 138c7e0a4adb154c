const reply = await fetch(process.env.ANDON_URL + process.argv[2]);
console.log(await reply.text());
process.exitCode = reply.ok ? 0 : 1;
