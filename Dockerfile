FROM python:3.11-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt
# By name, so that a file of past reports or a backup in the checkout never enters the image.
COPY pyproject.toml README.md /source/
COPY narrative /source/narrative
COPY ontology /source/ontology
COPY patterns /source/patterns
COPY pse_reporting /source/pse_reporting
COPY similarity /source/similarity
COPY static /source/static
COPY templates /source/templates
RUN pip install --no-cache-dir --no-deps /source && rm -r /source \
    && useradd --create-home pse && install -d -o pse -m 700 /data /backups

USER pse
ENV PSE_DATA_DIR=/data HF_HOME=/data/models NUMBA_CACHE_DIR=/data/compiled PYTHONUNBUFFERED=1
VOLUME /data /backups
WORKDIR /backups
EXPOSE 8000
CMD ["pse", "serve", "--host", "0.0.0.0"]
