global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # The alert rules look for this name.
  - job_name: fairdelve
    static_configs:
      - targets: ["fairdelve:9464"]
