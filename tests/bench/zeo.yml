channels: [conda-forge]
dependencies: [zeopp-lsmo]
