# Builds the commit report and publishes it with GitLab Pages. To run it every night, add a pipeline schedule, and
# put this in .gitlab-ci.yml:
#
#   include:
#     - local: .gitlab/commit-report.yml
#
# Pages can be public even when the project is not. So unless the project is public, the site is only kept as an
# artifact of the job. To publish it anyway, set the CI/CD variable COMMITREPORT_PUBLISH to "true".

commit-report:
  stage: build
  image: swift:6.3-bookworm
  resource_group: commit-report
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" || $CI_PIPELINE_SOURCE == "web"
  variables:
    GIT_DEPTH: "0"
    COMMITREPORT_SOURCE: "<%source%>"
    COMMITREPORT_REVISION: "<%revision%>"
  cache:
    - key: "commitreport-<%revision%>"
      paths: [.commitreport-tool]
    # Last night's store and site. Without them the run only takes longer.
    - key: commit-report
      paths: [.commitreport, Output/site]
  script:
    - |
      if [ ! -x .commitreport-tool/bin/commitreport ]; then
        command -v make || { apt-get update && apt-get install -y make; }
        checkout=$(mktemp -d)
        git clone --quiet -- "$COMMITREPORT_SOURCE" "$checkout"
        git -C "$checkout" checkout --quiet --detach "$COMMITREPORT_REVISION"
        make -C "$checkout" install PREFIX="$PWD/.commitreport-tool"
      fi
    - .commitreport-tool/bin/commitreport build --format html --output Output/site
    - .commitreport-tool/bin/commitreport build --no-sync --format markdown --since 7d --output Output/digest.md
  artifacts:
    expose_as: Commit digest
    paths: [Output/digest.md, Output/site/]
    expire_in: 7 days

pages:
  stage: deploy
  needs: [commit-report]
  variables:
    GIT_STRATEGY: none
  rules:
    - if: ($CI_PIPELINE_SOURCE == "schedule" || $CI_PIPELINE_SOURCE == "web") && ($CI_PROJECT_VISIBILITY == "public" || $COMMITREPORT_PUBLISH == "true")
  script:
    - rm -rf public && cp -R Output/site public
  artifacts:
    paths: [public]
