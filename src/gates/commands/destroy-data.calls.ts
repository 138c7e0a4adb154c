// The calls that drop or empty a database, a cluster, a bucket or infrastructure.
import { forReal } from "./gate.ts";

const list = (text: string): string[] => text.split(", ");
const KUBE = ["kubectl", "oc"];
const CONTAINERS = ["docker", "podman"];

export const DESTROYING = forReal([
  // Databases
  { program: list("dropdb, pg_dropcluster"), unless: list("--version, -V") },
  {
    program: "redis-cli",
    subcommand: list("del, DEL, unlink, UNLINK"),
    from: list("redis-cli keys \\*, redis-cli KEYS \\*"),
  },
  { program: list("mysqladmin, mariadb-admin"), with: ["drop"] },
  { program: "mongorestore", with: ["--drop"] },
  { program: "etcdctl", subcommand: ["del"], with: ["--prefix", "--from-key"] },
  { program: list("kafka-topics, kafka-topics.sh"), with: ["--delete"] },
  { program: "influx", subcommand: ["bucket delete"] },
  { program: "curl", with: list("-X=DELETE *:9200/*, --request=DELETE *:9200/*"), unless: ["*/_doc/*", "*/_search/*"] },

  // Migration tools
  { program: "prisma", subcommand: ["migrate reset"] },
  { program: "prisma", subcommand: ["db push"], with: ["--force-reset", "--accept-data-loss"] },
  {
    program: list("rails, rake"),
    with: list("db:drop*, db:reset, db:purge*, db:truncate_all, db:migrate:reset, db:schema:load, db:seed:replant"),
  },
  { program: list("manage.py, django-admin, django"), subcommand: list("flush, reset_db, migrate * zero") },
  { program: "artisan", subcommand: list("migrate:fresh, migrate:reset, migrate:refresh, db:wipe") },
  { program: list("sequelize, sequelize-cli"), subcommand: list("db:drop, db:migrate:undo:all") },
  { program: list("typeorm, console"), subcommand: list("schema:drop, doctrine:*:drop") },
  { program: "drizzle-kit", subcommand: ["push"], with: ["--force"] },
  { program: "knex", subcommand: ["migrate:rollback"], with: ["--all"] },
  { program: "mix", subcommand: list("ecto.drop, ecto.reset") },
  { program: "alembic", subcommand: ["downgrade base"] },
  { program: "flyway", with: ["clean"] },
  { program: "liquibase", with: list("dropAll, drop-all") },
  {
    program: list("supabase, diesel, sqlx"),
    subcommand: list("db reset, db drop, database reset, database drop, projects delete"),
  },
  { program: "dotnet", subcommand: ["ef database drop"] },
  { program: "dbmate", subcommand: ["drop"] },

  // Infrastructure
  { program: list("terraform, tofu, terragrunt"), subcommand: list("destroy, run-all destroy, run destroy") },
  { program: list("terraform, tofu, terragrunt"), with: list("apply -destroy, apply --destroy") },
  { program: "pulumi", subcommand: list("destroy, down, stack rm"), unless: ["--preview-only"] },
  { program: list("cdk, aws-cdk, cdktf, vagrant, helmfile"), subcommand: ["destroy"] },
  { program: list("serverless, sls, sst"), subcommand: ["remove"] },
  { program: list("sam, minikube"), subcommand: ["delete"] },
  { program: list("zfs, zpool"), subcommand: ["destroy"], unless: ["-n"] },

  // Clusters
  {
    program: KUBE,
    subcommand: list(
      "ns, ns/*, namespace*, project*, pv, pv/*, pvc*, *,pvc*, persistentvolume*, sts*, statefulset*, crd*, customresourcedefinition*, node*, all, all,*",
    ).map((kind) => `delete ${kind}`),
  },
  { program: KUBE, subcommand: ["delete"], with: list("--all, -A, --all-namespaces") },
  { program: "helm", subcommand: list("uninstall, delete, del, un") },
  { program: list("eksctl, kind, kops, k3d"), subcommand: list("delete cluster*, cluster delete") },
  { program: "kubeadm", subcommand: ["reset"] },
  { program: CONTAINERS, subcommand: list("volume rm, volume remove, volume prune, system reset") },
  { program: CONTAINERS, subcommand: list("compose down, system prune"), with: ["-v", "--volumes"] },
  { program: "docker-compose", subcommand: ["down"], with: ["-v", "--volumes"] },

  // Clouds and buckets
  { program: "aws", subcommand: ["s3 rm", "s3 sync * s3://*"], with: ["--recursive", "--delete"] },
  {
    program: "aws",
    subcommand: list(
      "s3 rb, s3api delete-bucket, rds delete-db-*, dynamodb delete-table, ec2 terminate-instances, ec2 delete-volume, ec2 delete-vpc, * delete-*cluster, * delete-stack, * delete-file-system, * delete-repository, * delete-domain, * delete-hosted-zone, * delete-replication-group, sqs purge-queue, sqs delete-queue",
    ),
    unless: ["help"],
  },
  {
    program: "gcloud",
    with: list("projects, instances, databases, clusters, buckets, disks, deployments").map((kind) => `${kind} delete`),
  },
  { program: "gcloud", subcommand: ["storage rm"], with: list("-r, -R, --recursive") },
  { program: list("gsutil, s3cmd, mc"), subcommand: ["rb"] },
  { program: list("gsutil, s3cmd, mc"), subcommand: ["rm", "del"], with: list("-r, -R, --recursive") },
  { program: "rclone", subcommand: ["purge", "delete"], unless: ["-n"] },
  { program: "bq", subcommand: ["rm"] },
  {
    program: "az",
    with: [
      ...list("group, vm, aks, db, server, flexible-server, cosmosdb, account, container, disk").map(
        (kind) => `${kind} delete`,
      ),
      "blob delete-batch",
    ],
  },
  { program: "doctl", with: list("droplet, cluster, databases, volume").map((kind) => `${kind} delete`) },
  { program: "heroku", subcommand: list("pg:reset, apps:destroy, destroy, addons:destroy") },
  {
    program: list("fly, flyctl, turso"),
    subcommand: list("destroy, apps destroy, vol* destroy, vol* delete, db destroy"),
  },
  { program: "wrangler", subcommand: list("d1 delete, r2 bucket delete, kv namespace delete") },
  { program: "firebase", subcommand: ["firestore:delete"], with: list("--all-collections, -r, --recursive") },
  { program: "gh", subcommand: ["repo delete"] },
]);
