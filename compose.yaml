# docker compose up -d && docker compose exec ollama ollama pull qwen3:4b-instruct
services:
  daogou:
    build: .
    restart: unless-stopped
    stop_grace_period: 40s
    ports: ["127.0.0.1:3000:3000"]
    environment:
      OLLAMA_HOST: http://ollama:11434
    volumes: [home:/data]
  ollama:
    image: ollama/ollama
    restart: unless-stopped
    volumes: [models:/root/.ollama]

volumes:
  home:
  models:
