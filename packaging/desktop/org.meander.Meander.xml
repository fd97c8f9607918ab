<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-meander-project">
    <comment>Meander project</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.meander.Meander"/>
    <glob pattern="*.meander"/>
  </mime-type>
  <!-- Other programs name files *.dump, *.data and *.pdb too, so those patterns weigh little or are left out. -->
  <mime-type type="chemical/x-lammps-dump">
    <comment>LAMMPS dump</comment>
    <sub-class-of type="text/plain"/>
    <magic>
      <match type="string" offset="0" value="ITEM: TIME"/>
      <match type="string" offset="0" value="ITEM: UNITS"/>
    </magic>
    <glob pattern="*.lammpstrj"/>
  </mime-type>
  <mime-type type="chemical/x-lammps-data">
    <comment>LAMMPS data file</comment>
    <sub-class-of type="text/plain"/>
    <magic><match type="string" offset="0" value="LAMMPS data file"/></magic>
    <glob pattern="*.lmp"/>
  </mime-type>
  <mime-type type="chemical/x-xyz">
    <comment>XYZ coordinates</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.xyz"/>
    <glob pattern="*.extxyz"/>
  </mime-type>
  <mime-type type="chemical/x-pdb">
    <comment>Protein Data Bank structure</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.pdb" weight="40"/>
  </mime-type>
  <mime-type type="chemical/x-cif">
    <comment>Crystallographic Information File</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.cif"/>
  </mime-type>
  <mime-type type="chemical/x-gromacs-gro">
    <comment>GROMACS structure</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.gro"/>
  </mime-type>
  <mime-type type="chemical/x-vasp-poscar">
    <comment>VASP structure</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="POSCAR"/>
    <glob pattern="CONTCAR"/>
    <glob pattern="*.vasp"/>
  </mime-type>
</mime-info>
