// Loaded into the portal's process. Each request for its figures starts a new count of stalls.
const http = require('node:http');
const { monitorEventLoopDelay } = require('node:perf_hooks');
const { isMainThread } = require('node:worker_threads');

if (isMainThread) {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const server = http.createServer((_, response) => {
    const { user, system } = process.cpuUsage();
    response.end(
      JSON.stringify({
        stall: delay.max / 1e6,
        cpu: (user + system) / 1000,
        peakMegabytes: process.resourceUsage().maxRSS / 1024,
      }),
    );
    delay.reset();
  });
  server.listen(process.env.BENCH_PROBE_PORT, '127.0.0.1').unref();
}
