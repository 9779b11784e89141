apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: puzzled
labels:
  - pairs: {app.kubernetes.io/name: puzzled}
    includeSelectors: true
resources:
  - namespace.yaml
  - deployment.yaml
  - service.yaml
  - autoscaler.yaml
  - disruption-budget.yaml
