# Each system builds its own installer, since npm installs FFmpeg only for the one that it runs on.
appId: org.castline.Castline
productName: Castline
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
icon: resources/icon.png
directories:
  output: release
  buildResources: resources
# Every native module comes built for Node-API, which Electron loads as it is.
npmRebuild: false
# scripts/package/make.ts also leaves out the packages that are never loaded.
files:
  - dist/**
  - resources/{icon.png,sample/quiz.mp4}
  - '!dist/{NOTICES.txt,bundled.json}'
  - '!**/*.map'
  - '!node_modules/better-sqlite3/{deps,src}{,/**}'
  - '!node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}.node)'
  - '!node_modules/onnxruntime-node/bin/*/!(${platform}){,/**}'
  - '!node_modules/onnxruntime-node/bin/*/*/!(${arch}){,/**}'
  - '!node_modules/@mediapipe/face_detection/!(package.json|face_detection_full_range.tflite)'
# Native code cannot read inside the archive: neither its own libraries, nor the sample.
asarUnpack:
  - '**/*.{node,dll,dylib,so,so.*}'
  - resources/sample/**
extraResources:
  - { from: LICENSE, to: licences/LICENSE.txt }
  - { from: THIRD-PARTY.md, to: licences/THIRD-PARTY.md }
  - { from: dist/NOTICES.txt, to: licences/NOTICES.txt }
  - { from: resources/sample/README.md, to: licences/SAMPLE.md }
fileAssociations:
  - ext: castline
    name: Castline project
    mimeType: application/x-castline
linux:
  target: AppImage
  category: AudioVideo
  syncDesktopName: true
mac:
  # ONNX Runtime has no binary for Intel Macs.
  target: { target: dmg, arch: arm64 }
  category: public.app-category.video
  # Signed ad hoc, without which Apple silicon runs nothing.
  identity: '-'
  # On the other systems these lie beside the program already.
  extraResources:
    - { from: node_modules/electron/dist/LICENSE, to: licences/LICENSE.electron.txt }
    - { from: node_modules/electron/dist/LICENSES.chromium.html, to: licences/LICENSES.chromium.html }
win:
  target: nsis
nsis:
  # electron-builder registers a file type only in an installation for all users.
  perMachine: true
