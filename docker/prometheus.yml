# Scrapes each replica: Docker's DNS gives the name "precedent" an address for every container.
global:
  scrape_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: precedent
    authorization:
      credentials_file: api-key
    dns_sd_configs:
      - names: [precedent]
        type: A
        port: 8080
