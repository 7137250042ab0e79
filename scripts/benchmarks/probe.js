// Loaded into the portal's process. Each request for its figures starts a new count of stalls.
const http = require('node:http');
const { monitorEventLoopDelay } = require('node:perf_hooks');
const v8 = require('node:v8');
const vm = require('node:vm');
const { isMainThread } = require('node:worker_threads');

/** Returns a function that counts the rows which the plugin has inserted, updated or deleted. */
function countWrites() {
  const { prototype } = require('better-sqlite3');
  const { prepare } = prototype;
  const connections = new Set();
  prototype.prepare = function noteConnection(sql) {
    if (this.name.endsWith('api-readiness.sqlite')) connections.add(this);
    return prepare.call(this, sql);
  };
  return () =>
    [...connections]
      .filter(connection => connection.open)
      .map(connection => connection.prepare('select total_changes()').pluck())
      .reduce((sum, statement) => sum + statement.get(), 0);
}

const milliseconds = ({ user, system }) => (user + system) / 1000;

function heapAfterCollection() {
  v8.setFlagsFromString('--expose-gc');
  vm.runInNewContext('gc')();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

if (isMainThread) {
  const rowsWritten = countWrites();
  // Its timer would be most of an idle portal's CPU, so it runs only once it is asked for.
  const delay = monitorEventLoopDelay({ resolution: 1 });
  const server = http.createServer(({ url }, response) => {
    response.end(
      JSON.stringify({
        stall: delay.max / 1e6,
        cpu: milliseconds(process.cpuUsage()),
        // Node 22 has this from 22.19 on.
        mainCpu: milliseconds(process.threadCpuUsage?.() ?? {}),
        rowsWritten: rowsWritten(),
        peakMegabytes: process.resourceUsage().maxRSS / 1024,
        heap: url === '/heap' ? heapAfterCollection() : undefined,
      }),
    );
    delay.reset();
    if (url === '/stalls') delay.enable();
    else delay.disable();
  });
  server.listen(process.env.BENCH_PROBE_PORT, '127.0.0.1').unref();
}
