<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.meander.Meander</id>
  <name>Meander</name>
  <summary>Measure the tortuosity of atomic structures and pores</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Meander opens an atom dump or a voxel volume, shows its structure and connectivity, and solves the potential
      across it while you watch. Each tortuosity that it gives has its own name and definition, and comes with a
      warning where the cutoff, the electrodes or the cell make it doubtful.
    </p>
    <p>It exports figures, movies and tables. It computes on an NVIDIA GPU where there is one, and otherwise on the CPU.</p>
  </description>
  <launchable type="desktop-id">org.meander.Meander.desktop</launchable>
  <provides>
    <binary>meander</binary>
    <binary>meander-cli</binary>
    <library>libmeander.so.1</library>
    <mediatype>application/x-meander-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
