FROM python:3.11-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source && rm -r /source \
    && useradd --create-home pse && install -d -o pse -m 700 /data

USER pse
ENV PSE_DATA_DIR=/data HF_HOME=/data/models NUMBA_CACHE_DIR=/data/compiled PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
CMD ["pse", "serve", "--host", "0.0.0.0"]
