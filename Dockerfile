# See docs/container.md.
ARG BASE=python:3.11-slim

FROM $BASE AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY requirements-container.lock .
RUN python3 -m venv /opt/scorekeeper \
    && /opt/scorekeeper/bin/pip install --require-hashes --requirement requirements-container.lock
COPY . .
RUN /opt/scorekeeper/bin/pip install --no-deps --no-index --no-build-isolation .

FROM $BASE
# A new named volume takes its owner and mode from this folder. There is no VOLUME line: it would
# give each `docker run` a new, unnamed volume, and the app could not tell that it should refuse.
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data scorekeeper \
    && install --directory --owner scorekeeper --group scorekeeper --mode 700 /data
COPY --from=build /opt/scorekeeper /opt/scorekeeper
ENV PATH=/opt/scorekeeper/bin:$PATH HOME=/data SCOREKEEPER_CONTAINER=1 SCOREKEEPER_DATA_DIR=/data
USER 10001:10001
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=15s --start-period=60s CMD ["python3", "-I", "-c", \
    "import http.client, os, sys; \
    port = os.getenv('SCOREKEEPER_PORT') or os.getenv('PORT') or 8000; \
    app = http.client.HTTPConnection('127.0.0.1', int(port), timeout=12); \
    app.request('GET', '/healthz'); \
    sys.exit(app.getresponse().status != 200)"]
CMD ["scorekeeper", "serve"]
