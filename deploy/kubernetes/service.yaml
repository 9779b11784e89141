apiVersion: v1
kind: Service
metadata:
  name: puzzled
spec:
  ports:
    - {name: http, port: 80, targetPort: http}
