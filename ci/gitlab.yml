# Include this file, or copy it into .gitlab-ci.yml. Set ANDON_URL to andon's git repository, and ANDON_REF to a commit of it.
andon:
  # It needs Node 20.19 and git 2.38 or later, and whatever your checks need.
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
    # Such as --mutate or --approve-harness.
    ANDON_FLAGS: ""
  before_script:
    - ANDON_DIR=$(mktemp -d)
    - git init --quiet "$ANDON_DIR"
    - git -C "$ANDON_DIR" fetch --quiet --depth 1 -- "${ANDON_URL:?}" "${ANDON_REF:-HEAD}"
    - git -C "$ANDON_DIR" checkout --quiet FETCH_HEAD
    - node "$ANDON_DIR/scripts/bundle.mjs"
  script:
    - ANDON_BASE=refs/remotes/origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME
    - git fetch --quiet origin "+refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:$ANDON_BASE"
    - node "$ANDON_DIR/dist/andon.js" check --base "$ANDON_BASE" --hide-held-out --markdown andon.md --sarif andon.sarif $ANDON_FLAGS
  artifacts:
    when: always
    expose_as: andon
    paths: [andon.md, andon.sarif]
