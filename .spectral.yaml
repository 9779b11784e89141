extends: ["spectral:oas"]
