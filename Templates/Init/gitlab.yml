# Builds the commit report and publishes it with GitLab Pages (GitLab 17.6 or later). To run it every night, add a
# pipeline schedule for the default branch, and put this in .gitlab-ci.yml:
#
#   include:
#     - local: .gitlab/commit-report.yml
#       inputs:
#         stage: build    # If the pipeline has its own stages, name any one of them.
#
# Pages can be public even when the project is not. So unless the project is public, the site is only kept as an
# artifact of the job. To publish it anyway, set the CI/CD variable COMMITREPORT_PUBLISH to "true".
#
# Publishing replaces the project's Pages site. If it has one, set COMMITREPORT_PUBLISH to "false".
# COMMITREPORT_BASE_URL gives the site's address, if that is not the address of Pages.
spec:
  inputs:
    stage:
      description: A stage that the pipeline has. The jobs wait for none of its other jobs.
      default: build
---
commit-report:
  stage: $[[ inputs.stage ]]
  needs: []
  # The pipeline's default scripts, services and cache are meant for other jobs. Its runners are kept.
  inherit:
    default: [tags]
  image: swift:6.3-bookworm
  resource_group: commit-report
  rules:
    - if: $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH
      when: never
    - if: $CI_PIPELINE_SOURCE == "schedule" || $CI_PIPELINE_SOURCE == "web"
  variables:
    GIT_DEPTH: "0"
    COMMITREPORT_SOURCE: "<%source%>"
    COMMITREPORT_REVISION: "<%revision%>"
  # Both are saved after a failure too, so that a sync that met a rate limit goes on from there.
  cache:
    - key: "commitreport-<%revision%>"
      paths: [.commitreport-tool]
      when: always
    # Last night's store and site. Without them the run only takes longer.
    - key: commit-report
      paths: [.commitreport, Output/site]
      when: always
  script:
    - |
      if [ ! -x .commitreport-tool/bin/commitreport ]; then
        command -v make || { apt-get update && apt-get install -y make; }
        checkout=$(mktemp -d)
        git clone --quiet -- "$COMMITREPORT_SOURCE" "$checkout"
        git -C "$checkout" checkout --quiet --detach "$COMMITREPORT_REVISION"
        make -C "$checkout" install PREFIX="$PWD/.commitreport-tool"
      fi
    - |
      # Only a site that is published has the address of Pages.
      case "$COMMITREPORT_PUBLISH/$CI_PROJECT_VISIBILITY" in
        false/*) url=$COMMITREPORT_BASE_URL ;;
        true/* | */public) url=${COMMITREPORT_BASE_URL:-$CI_PAGES_URL} ;;
        *) url=$COMMITREPORT_BASE_URL ;;
      esac
      .commitreport-tool/bin/commitreport build --format html --output Output/site ${url:+--base-url "$url"}
    - |
      .commitreport-tool/bin/commitreport build --no-sync --format markdown --date landed --since 7d \
        --output Output/digest.md
  artifacts:
    expose_as: Commit digest
    paths: [Output/digest.md, Output/site/]
    expire_in: 7 days

commit-report-pages:
  stage: $[[ inputs.stage ]]
  needs: [commit-report]
  inherit:
    default: [tags]
  image: debian:bookworm-slim
  pages: true
  variables:
    GIT_STRATEGY: none
  rules:
    - if: $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH || $COMMITREPORT_PUBLISH == "false"
      when: never
    - if: $CI_PIPELINE_SOURCE != "schedule" && $CI_PIPELINE_SOURCE != "web"
      when: never
    - if: $CI_PROJECT_VISIBILITY == "public" || $COMMITREPORT_PUBLISH == "true"
  script:
    - rm -rf public && cp -R Output/site public
  artifacts:
    paths: [public]
