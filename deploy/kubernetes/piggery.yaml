apiVersion: apps/v1
kind: Deployment
metadata:
  name: piggery
spec:
  # The autoscaler sets the number of replicas.
  selector:
    matchLabels:
      app.kubernetes.io/name: piggery
  # Two releases can't share one Redis, so every old pod stops before a new one starts.
  strategy:
    type: Recreate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: piggery
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      # A Service named piggery would otherwise set PIGGERY_PORT to a URL.
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: piggery
      containers:
        - name: piggery
          image: piggery
          ports:
            - name: http
              containerPort: 8000
          envFrom:
            - configMapRef:
                name: piggery
            - secretRef:
                name: piggery
          env:
            - name: PIGGERY_REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@redis
            - name: PGPASSWORD
              valueFrom:
                secretKeyRef: { name: piggery, key: POSTGRES_PASSWORD }
          startupProbe:
            # After an upgrade, a pod answers only once the data is migrated. This allows half an hour.
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 900
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            # The plain /readyz fails on a full Redis, which would take out every pod while reads still work.
            httpGet: { path: "/readyz?for=reads", port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          lifecycle:
            # The service stops accepting the moment it gets SIGTERM, so let the ingress drop it first.
            preStop:
              sleep:
                seconds: 10
          resources:
            # No CPU limit: bots think in processes of their own, and throttling would stall requests too.
            requests: { cpu: 500m, memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: tmp
          emptyDir: { sizeLimit: 64Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: piggery
spec:
  selector:
    app.kubernetes.io/name: piggery
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: piggery
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: piggery }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 80 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: piggery
spec:
  maxUnavailable: 1
  # Every pod is unready while Redis is down, which must not block draining a node.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: piggery
