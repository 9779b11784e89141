global:
  scrape_interval: 5s

scrape_configs:
  - job_name: puzzled
    dns_sd_configs:
      - {names: [puzzled], type: A, port: 8080, refresh_interval: 5s}
