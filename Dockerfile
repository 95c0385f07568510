FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/testigo \
    && /opt/testigo/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/testigo /opt/testigo
ENV PATH=/opt/testigo/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    TESTIGO_HOME=/var/lib/testigo
# A new volume takes its owner and mode from this folder.
RUN useradd --uid 10001 --create-home testigo \
    && install --directory --owner testigo --group testigo --mode 0700 "$TESTIGO_HOME"
USER 10001
WORKDIR /home/testigo
VOLUME /var/lib/testigo
EXPOSE 7878
HEALTHCHECK --interval=5s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 7878); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["testigo", "serve", "--host", "0.0.0.0"]
