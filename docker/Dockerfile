FROM python:3.11-slim

RUN useradd --create-home newsgroups && install -d -o newsgroups /data /models
COPY . /src
RUN pip install --no-cache-dir /src && rm -rf /src

USER newsgroups
ENV NEWSGROUPS_HOME=/data NEWSGROUPS_MODELS=/models
# Analysing one text fetches the models and fills their caches, so that a container starts without the network.
RUN python -c "from newsgroups.archive.analysis import analyse; analyse([('A headline', 'Acme Corp said so.')])"

EXPOSE 8000
ENTRYPOINT ["newsgroups"]
CMD ["serve", "--host", "0.0.0.0"]
