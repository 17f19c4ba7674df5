FROM python:3.13-slim
RUN --mount=target=/source \
    pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --system terramachina \
    && install --directory --owner terramachina --mode 700 /data
USER terramachina
ENV TERRAMACHINA_DATA=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["terramachina", "serve", "--host", "0.0.0.0"]
