"""`/healthz` and Prometheus `/metrics`."""

import os
from collections.abc import Awaitable, Callable, Iterator

import aiohttp
from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.registry import Collector

from game.tables.service import Tables
from hosting.settings import SettingsError

_ANSWER_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2, 3)


class Metrics(Collector):
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.registry = CollectorRegistry()
        self.registry.register(self)
        ProcessCollector(registry=self.registry)
        self.answers = Histogram(
            "wildcard_answer_seconds",
            "From receiving an interaction to Discord taking its first answer",
            buckets=_ANSWER_BUCKETS,
            registry=self.registry,
        )
        self._errors = Counter(
            "wildcard_discord_errors", "Calls to Discord that failed", ["status"], registry=self.registry
        )
        self._errors.labels("network")

    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily("wildcard_live_tables", "Tables open in this process", len(self._tables))
        yield CounterMetricFamily("wildcard_moves", "Moves and other changes to tables saved", self._tables.saves)

    def trace(self) -> aiohttp.TraceConfig:
        """A hook for aiohttp that counts every failed call, including those that discord.py goes on to retry."""

        async def ended(_session: object, _context: object, call: aiohttp.TraceRequestEndParams) -> None:
            if call.response.status >= 400:
                self._errors.labels(call.response.status).inc()

        async def failed(_session: object, _context: object, _call: object) -> None:
            self._errors.labels("network").inc()

        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(ended)
        trace.on_request_exception.append(failed)
        return trace


async def serve(
    host: str,
    port: int,
    metrics: Metrics,
    find_problem: Callable[[], Awaitable[str | None]],
    find_warning: Callable[[], str | None],
) -> web.AppRunner:
    """A problem makes `/healthz` fail. A warning does not, since the restart that may follow would not cure it."""

    async def healthz(_request: web.Request) -> web.Response:
        problem = await find_problem()
        text = f"{problem or 'ok'}\n"
        if warning := find_warning():
            text += f"warning: {warning}\n"
        return web.Response(status=503 if problem else 200, text=text)

    async def scrape(_request: web.Request) -> web.Response:
        return web.Response(body=generate_latest(metrics.registry), headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    app = web.Application()
    app.add_routes([web.get("/healthz", healthz), web.get("/metrics", scrape)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        await runner.cleanup()
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise SettingsError(f"HEALTH_HOST and HEALTH_PORT ({host}:{port}) cannot be used: {cause}") from None
    return runner
