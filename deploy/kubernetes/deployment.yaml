apiVersion: apps/v1
kind: Deployment
metadata:
  name: puzzled
spec:
  # The autoscaler owns the number of replicas.
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      # The Service's name would otherwise put PUZZLED_* variables into the pod.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 35 # the drain delay and timeout, and time to spare
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: puzzled}
      containers:
        - name: puzzled
          image: puzzled:3.0.0
          imagePullPolicy: IfNotPresent
          ports:
            - {name: http, containerPort: 8080}
          env:
            - {name: PUZZLED_MAX_MEMORY, value: 512M}
            - {name: PUZZLED_MAX_CONNECTIONS, value: "4096"}
            - {name: PUZZLED_DRAIN_DELAY, value: "5"} # while the pod leaves the Service
            - {name: PUZZLED_DRAIN_TIMEOUT, value: "25"}
          # docs/deployment.md derives the memory from the first two variables.
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {cpu: "2", memory: 1Gi}
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            failureThreshold: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
